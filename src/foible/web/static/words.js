// Puts values into words.

export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const spaced = (name) => name.replaceAll("_", " ");

export const capital = (text) => text.replace(/^./u, (first) => first.toUpperCase());

/** A message that begins with a file's name keeps its case. */
export const asSentence = (message) => (/^\p{Ll}+ /u.test(message) ? capital(message) : message);

export function clip(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("").trimEnd()}…` : text;
}

export function duration(minutes) {
  const [size, unit] = minutes >= 2880 ? [1440, "day"] : minutes >= 60 ? [60, "hour"] : [1, "minute"];
  return count(Math.round(minutes / size), unit);
}

export const ago = (minutes) => (minutes > 0 ? `${duration(minutes)} ago` : "just now");

/** Joins the lines that an author wrapped by hand, and keeps the breaks that were meant. */
export function unwrapped(text) {
  const lines = text.trim().split(/\r?\n/);
  const runsOn = (line, next) =>
    line.length > 45 && /^[\p{L}\p{N}"“(]/u.test(next) && !/^[\w ]{1,12}: /.test(next) &&
    (!/[.!?:"”。]$/.test(line) || /^\p{Ll}/u.test(next));
  return lines.map((line, at) => (at ? (runsOn(lines[at - 1], line) ? " " : "\n") : "") + line).join("");
}

/** Breaks a name into at most `most` lines. */
export function wrapped(text, width, most) {
  const lines = text.match(new RegExp(`\\S.{0,${width - 1}}(?:(?=\\s|$)|(?<=-))|\\S{${width}}`, "gu")) ?? [];
  return lines.length > most ? [...lines.slice(0, most - 1), clip(lines.slice(most - 1).join(" "), width)] : lines;
}
