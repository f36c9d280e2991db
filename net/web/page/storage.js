/** What this browser remembers: the guest's seat, and their preferences. */

const SEAT_PREFIX = "passgo seat ";
const SEAT_MILLISECONDS = 30 * 24 * 60 * 60 * 1000;

/**
 * Values that outlast the tab. Where storage is blocked or full, they last as long as the page.
 * @template {object} T
 */
export class Stored {
  /**
   * @param {string} key
   * @param {T} defaults
   */
  constructor(key, defaults) {
    this.key = key;
    /** @type {T} */
    this.value = { ...defaults };
    this.load();
  }

  load() {
    try {
      Object.assign(this.value, JSON.parse(localStorage.getItem(this.key) ?? "{}"));
    } catch {
      // The values stay as they are.
    }
  }

  /** @param {Partial<T>} changes */
  save(changes) {
    Object.assign(this.value, changes);
    try {
      localStorage.setItem(this.key, JSON.stringify(this.value));
    } catch {
      // The values are still in memory.
    }
  }
}

/** @param {string} invite */
export function storedSeat(invite) {
  forgetOldSeats();
  return new Stored(SEAT_PREFIX + invite, { token: "", name: "", at: 0 });
}

function forgetOldSeats() {
  try {
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(SEAT_PREFIX))) {
      const { at } = new Stored(key, { at: 0 }).value;
      if (Date.now() - at > SEAT_MILLISECONDS) localStorage.removeItem(key);
    }
  } catch {
    // Storage is blocked, so it holds none.
  }
}
