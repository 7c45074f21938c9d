import { ClientCalls } from "./flat/calls.js";
import { newControls, newFrame, type Controls, type Frame } from "./flat/records.js";

const noControls: Readonly<Controls> = newControls();

/** One player's view of a world, whose packets the game carries: give it each with `receive`, and send each frame's. */
export class Client extends ClientCalls {
  readonly #frame = newFrame();

  /**
   * Runs one frame: it applies the controls, advances what is drawn, and gives the events, poses and packets.
   * The next frame overwrites this one, but for its events. If a sweep has thrown, this throws that error and does nothing.
   */
  override tick(controls = noControls, into = this.#frame): Frame {
    this.runtime.throwErrorOf(this.sweep);
    return super.tick(controls, into);
  }

  /** Gives the events and packets of a frame, and advances nothing. It is for a game that is not drawing, as in a hidden tab. */
  override poll(into = this.#frame): Frame {
    return super.poll(into);
  }

  /** Frees the client, which the garbage collector does not. Later calls throw `stale_handle`. */
  close(): void {
    this.freeClient();
  }
}
