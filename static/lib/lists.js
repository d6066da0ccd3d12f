/** The list with the item added, or without it if it was there. @template T @param {T[]} list @param {T} item */
export function toggled(list, item) {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}
