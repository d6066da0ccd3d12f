// The pad on which a maze's silhouette is drawn, or to which a picture is brought.

import { showError } from "../../lib/announce.js";
import { find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";

const PEN_WIDTH = 16;

export class SilhouettePad {
  #isBlank = true;
  /** @type {{x: number, y: number} | null} */
  #last = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    const canvas = (this.canvas = find(root, "canvas", HTMLCanvasElement));
    const file = find(root, "[type=file]", HTMLInputElement);
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    Object.assign(this.pen, { lineWidth: PEN_WIDTH, lineCap: "round" });
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#drawTo(event);
    });
    canvas.addEventListener("pointermove", (event) => this.#last && this.#drawTo(event));
    canvas.addEventListener("pointerup", () => (this.#last = null));
    canvas.addEventListener("pointercancel", () => (this.#last = null));
    file.addEventListener("change", () => file.files?.[0] && this.#load(file.files[0]));
    find(root, "[data-clear]", HTMLButtonElement).addEventListener("click", () => {
      this.#clear();
      file.value = "";
    });
  }

  /** As `maze.generate` takes it. */
  get picture() {
    if (this.#isBlank) throw new Error(gettext("Draw a shape first, or choose a picture."));
    return this.canvas.toDataURL();
  }

  #clear() {
    this.pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    this.#isBlank = true;
  }

  /** @param {PointerEvent} event */
  #drawTo({ offsetX, offsetY }) {
    const { canvas, pen } = this;
    const to = { x: (offsetX * canvas.width) / canvas.clientWidth, y: (offsetY * canvas.height) / canvas.clientHeight };
    // Safari draws nothing for a line of no length.
    const from = this.#last ?? { x: to.x + 0.1, y: to.y };
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
    pen.stroke();
    [this.#last, this.#isBlank] = [to, false];
  }

  /** Scaled down here, so that a photograph is never sent whole. @param {File} file */
  async #load(file) {
    const image = await createImageBitmap(file).catch(() => null);
    if (!image) return showError(gettext("That picture cannot be opened. Choose a PNG or a JPEG."));
    const { canvas, pen } = this;
    const scale = Math.min(canvas.width / image.width, canvas.height / image.height);
    const [width, height] = [image.width * scale, image.height * scale].map(Math.ceil);
    this.#clear();
    // The margins take the colour of its corner, or they would be taken for the ground.
    pen.drawImage(image, 0, 0, 1, 1, 0, 0, canvas.width, canvas.height);
    pen.drawImage(image, (canvas.width - width) >> 1, (canvas.height - height) >> 1, width, height);
    this.#isBlank = false;
  }
}
