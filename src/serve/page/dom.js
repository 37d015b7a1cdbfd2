// Finding and making elements. Text always goes in as text, never as markup.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

/** @param {string} id */
export const element = (id) => find(`#${id}`, HTMLElement);
/** @param {string} id */
export const button = (id) => find(`#${id}`, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => find(`#${id}`, HTMLInputElement);
/** @param {string} id */
export const select = (id) => find(`#${id}`, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A group of radio buttons. */
export class Choice {
  /**
   * @param {string} name
   * @param {() => void} [onChange]
   */
  constructor(name, onChange) {
    this.radios = `input[name="${name}"]`;
    if (onChange) document.querySelectorAll(this.radios).forEach((radio) => radio.addEventListener("change", onChange));
  }

  get value() {
    return find(`${this.radios}:checked`, HTMLInputElement).value;
  }

  set value(value) {
    find(`${this.radios}[value="${value}"]`, HTMLInputElement).checked = true;
  }
}
