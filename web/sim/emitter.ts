// An EventTarget with typed events.

/** `Events` gives each event's name and the type of its detail. */
export class Emitter<Events> {
  readonly #target = new EventTarget();

  /** Returns the function that stops listening. */
  on<Type extends keyof Events & string>(type: Type, listener: (detail: Events[Type]) => void): () => void {
    const handle = (event: Event) => listener((event as CustomEvent).detail);
    this.#target.addEventListener(type, handle);
    return () => this.#target.removeEventListener(type, handle);
  }

  emit<Type extends keyof Events & string>(type: Type, detail?: Events[Type]): void {
    this.#target.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
