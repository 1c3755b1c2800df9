// What the parts of the page share, and how they tell each other of a change.

export const store = {
  /** The answer of /api/state. */
  world: null,
  /** The id of the one whose mind is shown. */
  followed: null,
  view: "story",
  showsMinds: true,
  isPlaying: false,
};

const listeners = new Map();

export function on(names, listener) {
  for (const name of names.split(" ")) listeners.set(name, [...(listeners.get(name) ?? []), listener]);
}

/** Settles when every listener has. */
export const tell = (name, ...news) =>
  Promise.all((listeners.get(name) ?? []).map((listener) => listener(...news)));

export const company = () => store.world?.room?.characters ?? [];

export function follow(id, turn) {
  store.followed = id;
  tell("follow", turn);
}

export function goTo(view) {
  location.hash = view;
  store.view = view;
  tell("route");
}

/** Plays a command. One that ends in `: ` goes to the line, to wait for the player's words. */
export function choose(command) {
  goTo("story");
  tell(command.endsWith(": ") ? "draft" : "play", command);
}
