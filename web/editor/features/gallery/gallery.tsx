// Finding lessons: the gallery, its button, and the way from one lesson to the next.

import { useEffect } from "preact/hooks";
import { LESSON_GROUPS, LESSONS, type Lesson } from "../../../lessons/catalogue.ts";
import { thumbnailOf } from "../../../lessons/thumbnails.ts";
import { ICONS, Icon, IconButton } from "../../../ui/icon.tsx";
import { Dialog } from "../../common/dialog.tsx";
import { type Stores, useStores } from "../../state/stores.ts";

const BOOK = "M12 7c-2-1.7-5-2-8.5-2v13c3.5 0 6.5.3 8.5 2 2-1.7 5-2 8.5-2V5C17 5 14 5.3 12 7v13";

/** Which lesson the open scenario is or began as, and the way to open another. */
export interface Lessons {
  readonly lesson: string | undefined;
  openLesson(name: string): void;
}

type LessonsProps = { lessons: Lessons };

function openLesson({ layout, tools }: Stores, lessons: Lessons, { name }: Lesson): void {
  layout.closeDialog();
  layout.showPanel("inspect");
  tools.use("noise");
  lessons.openLesson(name);
}

export function LessonsButton({ lessons }: LessonsProps) {
  const { layout, stage } = useStores();
  const theme = stage.theme.value;
  // The first group is fetched ahead. The rest arrive before the reader has scrolled to them.
  useEffect(() => {
    for (const { name } of LESSON_GROUPS[0].lessons)
      Object.assign(new Image(), { fetchPriority: "low", src: thumbnailOf(name, theme) });
  }, [theme]);
  const open = () => layout.openDialog(() => <Gallery lessons={lessons} />);
  return (
    <button type="button" class="lessons-button" aria-label="Lessons" onClick={open}>
      <Icon path={BOOK} />
      <span>Lessons</span>
    </button>
  );
}

function Gallery({ lessons }: LessonsProps) {
  return (
    <Dialog title="Lessons" wide>
      {LESSON_GROUPS.map(({ title, about, lessons: listed }) => (
        <section key={title} class="gallery" aria-label={title}>
          <h3>{title}</h3>
          <p class="muted">{about}</p>
          <ul>
            {listed.map((lesson) => (
              <li key={lesson.name}>
                <Card lessons={lessons} lesson={lesson} />
              </li>
            ))}
          </ul>
        </section>
      ))}
    </Dialog>
  );
}

function Card({ lessons, lesson }: LessonsProps & { lesson: Lesson }) {
  const stores = useStores();
  const { stage } = stores;
  function open(event: MouseEvent) {
    // With a modifier it is an ordinary link, to a new tab or window.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openLesson(stores, lessons, lesson);
  }

  return (
    <a href={`#lesson=${lesson.name}`} aria-current={lessons.lesson === lesson.name} onClick={open}>
      <img src={thumbnailOf(lesson.name, stage.theme.value)} alt="" />
      {lesson.title}
    </a>
  );
}

/** Shown above a lesson's title. The last one leads round to the first. */
export function LessonPager({ lessons }: LessonsProps) {
  const stores = useStores();
  const index = LESSONS.findIndex(({ name }) => name === lessons.lesson);
  const group = LESSON_GROUPS.find((group) => group.lessons.includes(LESSONS[index]));
  if (!group) return null;
  const { title, lessons: listed } = group;
  const step = (by: number, word: string, path: string) => {
    const lesson = LESSONS[(index + by + LESSONS.length) % LESSONS.length];
    const label = `${word} lesson: ${lesson.title}`;
    return <IconButton path={path} label={label} onClick={() => openLesson(stores, lessons, lesson)} />;
  };
  return (
    <nav class="lesson-pager" aria-label="Lesson">
      <span class="muted">
        {title}
        {listed.length > 1 && `, ${listed.indexOf(LESSONS[index]) + 1} of ${listed.length}`}
      </span>
      {step(-1, "Previous", ICONS.back)}
      {step(1, "Next", ICONS.forward)}
    </nav>
  );
}
