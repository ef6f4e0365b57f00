// Finding lessons: the gallery, its button, and the steps from one lesson to the next.

import { useEffect, useRef } from "preact/hooks";
import { LESSON_GROUPS, LESSONS, type Lesson } from "../../../lessons/catalogue.ts";
import { ICONS, Icon, IconButton } from "../../../ui/icon.tsx";
import { noiseTool } from "../../../ui/play-tools.ts";
import { Dialog } from "../../common/dialog.tsx";
import type { Workshop, WorkshopProps } from "../../state/stores.ts";
import { drawThumbnail, THUMBNAIL } from "./thumbnails.ts";

const BOOK = "M12 7c-2-1.7-5-2-8.5-2v13c3.5 0 6.5.3 8.5 2 2-1.7 5-2 8.5-2V5C17 5 14 5.3 12 7v13";

function openLesson(workshop: Workshop, { name }: Lesson): void {
  workshop.set({ dialog: undefined, panel: "inspect" });
  workshop.use(noiseTool);
  workshop.address?.openLesson(name);
}

export function LessonsButton({ workshop }: WorkshopProps) {
  return (
    <button
      type="button"
      class="lessons-button"
      aria-label="Lessons"
      onClick={() => workshop.set({ dialog: Gallery })}
    >
      <Icon path={BOOK} />
      <span>Lessons</span>
    </button>
  );
}

function Gallery({ workshop }: WorkshopProps) {
  return (
    <Dialog workshop={workshop} title="Lessons" wide>
      {LESSON_GROUPS.map(({ title, about, lessons }) => (
        <section key={title} class="gallery" aria-label={title}>
          <h3>{title}</h3>
          <p class="muted">{about}</p>
          <ul>
            {lessons.map((lesson) => (
              <li key={lesson.name}>
                <Card workshop={workshop} lesson={lesson} />
              </li>
            ))}
          </ul>
        </section>
      ))}
    </Dialog>
  );
}

function Card({ workshop, lesson }: WorkshopProps & { lesson: Lesson }) {
  const ref = useRef<HTMLCanvasElement>(null);
  const { theme } = workshop.stage;
  useEffect(() => {
    const canvas = ref.current;
    if (!canvas) return;
    const watcher = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      drawThumbnail(lesson, theme, canvas);
    });
    watcher.observe(canvas);
    return () => watcher.disconnect();
  }, [lesson, theme]);

  function open(event: MouseEvent) {
    // With a modifier it is an ordinary link, to a new tab or window.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openLesson(workshop, lesson);
  }

  const { width, height, ratio } = THUMBNAIL;
  return (
    <a href={`#lesson=${lesson.name}`} aria-current={workshop.address?.lesson === lesson.name} onClick={open}>
      <canvas ref={ref} width={width * ratio} height={height * ratio} />
      {lesson.title}
    </a>
  );
}

/** Shown above a lesson's title. The last one leads round to the first. */
export function LessonSteps({ workshop }: WorkshopProps) {
  const index = LESSONS.findIndex(({ name }) => name === workshop.address?.lesson);
  const group = LESSON_GROUPS.find(({ lessons }) => lessons.includes(LESSONS[index]));
  if (!group) return null;
  const { title, lessons } = group;
  const step = (by: number, word: string, path: string) => {
    const lesson = LESSONS[(index + by + LESSONS.length) % LESSONS.length];
    const label = `${word} lesson: ${lesson.title}`;
    return <IconButton path={path} label={label} onClick={() => openLesson(workshop, lesson)} />;
  };
  return (
    <nav class="lesson-steps" aria-label="Lesson">
      <span class="muted">
        {title}
        {lessons.length > 1 && `, ${lessons.indexOf(LESSONS[index]) + 1} of ${lessons.length}`}
      </span>
      {step(-1, "Previous", ICONS.back)}
      {step(1, "Next", ICONS.forward)}
    </nav>
  );
}
