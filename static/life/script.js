// The common commands of Chris Rowett's LifeViewer, in a pattern's comments: [[ AUTOSTART GPS 10 ]].
// Any other command, or one with a value that makes no sense, is passed over.

/** `x` and `y` are cells from the pattern's top left corner. It has its `size` in pixels when a cell
 * has `scale` pixels, and shows from generation `first` to `last`.
 * @typedef {{x: number, y: number, scale: number, size: number, first: number, last: number, text: string}} Label */
/**
 * @typedef {object} Script
 * @property {boolean} [autostart]
 * @property {number} [loop] Reaching this generation goes back to 0.
 * @property {number} [stop] Reaching this generation pauses.
 * @property {number} [gps] Steps a second.
 * @property {number} [step] Generations a step.
 * @property {number} [scale] Pixels to a cell.
 * @property {number} [x] The middle of the view, in cells from the middle of the pattern.
 * @property {number} [y]
 * @property {Label[]} labels
 */

const WORD = /"(?:\\.|[^"\\])*"|\S+/g;
const NUMBER = /^([-+]?(?:\d{1,15}(?:\.\d*)?|\.\d+))(?:\/([1-9]\d{0,14}))?$/;
const [MAX_LABELS, MAX_LABEL_LETTERS] = [500, 500];
const [USUAL_SIZE, MIN_SIZE, MAX_SIZE] = [18, 4, 128];
const [MAX_GPS, MAX_STEP] = [240, 2 ** 20];

/** @param {string} comments @returns {Script} */
export function readScript(comments) {
  const words = commandsIn(comments);
  /** @type {Script} */
  const script = { labels: [] };
  let style = { size: USUAL_SIZE, first: 0, last: Infinity };
  // After a waypoint, the camera's and the speed's commands are for later generations.
  let isOpening = true;
  words.forEach((word, at) => {
    const [one, two, three] = [1, 2, 3].map((offset) => numberOf(words[at + offset]));
    const isOff = words[at + 1] === "OFF";
    const count = Number.isInteger(one) && one > 0 ? one : undefined;
    if (/^COLOU?R$/.test(words[at - 1])) return;
    if (word === "AUTOSTART") script.autostart = !isOff;
    else if (word === "LOOP" && (count || isOff)) script.loop = count;
    else if (word === "STOP" && (count || isOff)) script.stop = count;
    else if (word === "LABELSIZE" && one >= MIN_SIZE && one <= MAX_SIZE) style = { ...style, size: one };
    else if (word === "LABELT" && two >= one) style = { ...style, first: one, last: two };
    else if (word === "LABELT" && words[at + 1] === "ALL") style = { ...style, first: 0, last: Infinity };
    else if (word === "LABEL" && script.labels.length < MAX_LABELS) {
      const text = textOf(words[words[at + 4] === "FIXED" ? at + 5 : at + 4]);
      if (text && three && !Number.isNaN(one + two)) {
        script.labels.push({ x: one, y: two, scale: scaleOf(three), ...style, text });
      }
    } else if (word === "POI" || (word === "T" && one > 0)) isOpening = false;
    else if (!isOpening || Number.isNaN(one)) return;
    else if (word === "GPS" && one > 0) script.gps = Math.min(one, MAX_GPS);
    else if (word === "STEP" && count) script.step = Math.min(count, MAX_STEP);
    else if ((word === "ZOOM" || word === "Z") && one) script.scale = scaleOf(one);
    else if (word === "X") script.x = one;
    else if (word === "Y") script.y = one;
  });
  return script;
}

/** The words between each [[ and its ]]. A quoted text is one word. @param {string} comments */
function commandsIn(comments) {
  const words = [];
  const opening = /(?:^|\s)\[\[(?=\s)/g;
  while (opening.test(comments)) {
    WORD.lastIndex = opening.lastIndex;
    let found;
    while ((found = WORD.exec(comments)) && found[0] !== "]]") words.push(found[0]);
    if (!found) break;
    opening.lastIndex = WORD.lastIndex;
  }
  return words;
}

/** A decimal or a fraction; else NaN. */
function numberOf(word = "") {
  const [, top, bottom = 1] = word.match(NUMBER) ?? [];
  return Number(top) / Number(bottom);
}

/** A zoom of -4 is four cells to a pixel. @param {number} zoom */
const scaleOf = (zoom) => (zoom < 0 ? -1 / zoom : zoom);

function textOf(word = "") {
  if (!/^".*"$/s.test(word)) return "";
  const text = word.slice(1, -1).slice(0, MAX_LABEL_LETTERS);
  return text.replace(/\s*\n\s*/g, " ").replace(/\\(.)/g, (_, letter) => (letter === "n" ? "\n" : letter));
}
