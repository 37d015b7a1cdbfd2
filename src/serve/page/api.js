// The server, which does all reading and searching. See docs/api.md.

/**
 * @typedef {[row: number, col: number]} Cell
 * @typedef {[x: number, y: number]} Point
 * @typedef {"left" | "up" | "right" | "down"} Side
 * @typedef {Record<string, string | number | number[] | undefined>} Query
 *
 * @typedef {object} Report
 * @property {"solved" | "unsolvable" | "no_endpoints" | "no_maze" | "unreadable" | "error"} status
 * @property {number} index
 * @property {string} [message]
 * @property {"grid" | "block" | "freeform"} [kind]
 * @property {number} [rows]
 * @property {number} [cols]
 * @property {number[][]} [walls]
 * @property {number[][]} [tiles]
 * @property {number[][]} [guess]
 * @property {number[][]} [costs]
 * @property {Point[]} [corners]
 * @property {[number, number, Side][]} [doubtful]
 * @property {[number, number, Side][]} [hidden]
 * @property {"given" | "markers" | "openings" | "assumed"} [endpoints]
 * @property {boolean} [unique]
 * @property {number} [steps]
 * @property {number} [cost]
 * @property {Cell[]} [path]
 * @property {Point[]} [route_px]
 *
 * @typedef {{width: number, height: number, url: string}} Photo
 *
 * @typedef {object} Reading
 * @property {Report} report
 * @property {boolean} more
 * @property {number} [refused_page]
 * @property {Photo} [photo]
 * @property {Cell | null} [start]
 * @property {Cell[]} [goals]
 * @property {Point | null} [start_px]
 * @property {Point | null} [end_px]
 * @property {Point[][] | null} [mesh]
 * @property {string | null} [straightened]
 *
 * @typedef {{report: Report, visits: number[], fronts: number[]}} Search
 */

/**
 * @param {"solve" | "read" | "mend" | "search" | "generate"} endpoint
 * @param {Blob | string} body
 * @param {Query} query
 * @param {AbortSignal} [signal]
 */
export async function post(endpoint, body, query, signal) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const address = `api/${endpoint}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
  const response = await fetch(address, { method: "POST", body, signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Error("The server does not answer. Start it again, and then repeat this.");
  });
  if (!response.ok) throw new Error((await response.json()).message);
  return response;
}

/** @type {(file: Blob, query: Query, signal: AbortSignal) => Promise<Reading>} */
export const read = async (file, query, signal) => (await post("read", file, query, signal)).json();

/** @type {(maze: string, signal: AbortSignal) => Promise<Report>} */
export const solve = async (maze, signal) => (await post("solve", maze, {}, signal)).json();

/** @type {(maze: string, algorithm: string, signal: AbortSignal) => Promise<Search>} */
export const search = async (maze, algorithm, signal) => (await post("search", maze, { algorithm }, signal)).json();

/** @type {(query: Query, signal: AbortSignal) => Promise<Report>} */
export const generate = async (query, signal) => (await post("generate", "", query, signal)).json();
