// Asking again and again, while somebody looks.

/** @template T */
export class Poll {
  #ask;
  #show;
  #fail;
  #pause;
  #timer = 0;
  /** An answer to an earlier round is dropped. */
  #round = 0;

  /**
   * @param {object} how
   * @param {() => Promise<T>} how.ask
   * @param {(answer: T) => void} how.show
   * @param {(error: unknown) => void} how.fail
   * @param {(answer?: T) => number} how.pause The milliseconds until the next round.
   */
  constructor({ ask, show, fail, pause }) {
    this.#ask = ask;
    this.#show = show;
    this.#fail = fail;
    this.#pause = pause;
  }

  /** Starts afresh after so many milliseconds. */
  restart(delay = 0) {
    this.stop();
    this.#timer = window.setTimeout(() => void this.#run(), delay);
  }

  stop() {
    this.#round += 1;
    window.clearTimeout(this.#timer);
  }

  async #run() {
    if (document.hidden) return this.restart(500);
    const round = this.#round;
    const [outcome] = await Promise.allSettled([this.#ask()]);
    if (round !== this.#round) return;
    if (outcome.status === "fulfilled") {
      this.restart(this.#pause(outcome.value));
      this.#show(outcome.value);
    } else {
      this.restart(this.#pause());
      this.#fail(outcome.reason);
    }
  }
}
