// The theme and the switch for minds. This runs before the first paint.

const root = document.documentElement;

// A browser may forbid storage. The choice then lasts as long as the page.
function inStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function prefer(name, value) {
  root.dataset[name] = value;
  inStorage((storage) => storage.setItem(`foible.${name}`, value));
}

export const preferred = (name) => root.dataset[name];

for (const name of ["theme", "minds"]) {
  const value = inStorage((storage) => storage.getItem(`foible.${name}`));
  if (value) root.dataset[name] = value;
}
