/** A list whose items the next frame overwrites. Copy what you keep. */
export class ReusedList<Item> implements Iterable<Item> {
  readonly #items: Item[] = [];
  readonly #newItem: () => Item;
  #length = 0;

  constructor(newItem: () => Item) {
    this.#newItem = newItem;
  }

  get length(): number {
    return this.#length;
  }

  /** Throws past the end. A loop over the indexes allocates nothing, where `for...of` may. */
  get(index: number): Item {
    const item = this.#items[index];
    if (item === undefined || index >= this.#length) throw new RangeError(`there is no item ${index} in a list of ${this.#length}`);
    return item;
  }

  *[Symbol.iterator](): Iterator<Item> {
    for (let i = 0; i < this.#length; i++) yield this.get(i);
  }

  toJSON(): Item[] {
    return [...this];
  }

  /** @internal */
  resize(length: number): void {
    while (this.#items.length < length) this.#items.push(this.#newItem());
    this.#length = length;
  }
}
