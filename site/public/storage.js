// The SQLite file, kept in IndexedDB in blocks. A save writes those that changed, all or none.

const BLOCK = 16_384;

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function differ(one, other) {
  if (one.length !== other.length) return true;
  const [a, b] = [one, other].map((bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4));
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return true;
  return false;
}

export class Storage {
  /** The file as it is stored. */
  file;
  #database;
  #saves;

  static async open(name) {
    const [storage, opening] = [new Storage(), indexedDB.open(name)];
    opening.onupgradeneeded = () => ["blocks", "counts"].forEach((store) => opening.result.createObjectStore(store));
    storage.#database = await settled(opening);
    await storage.read();
    return storage;
  }

  async read() {
    const reading = this.#database.transaction(["blocks", "counts"]);
    const [blocks, saves] = await Promise.all([reading.objectStore("blocks").getAll(), reading.objectStore("counts").get("saves")].map(settled));
    this.file = new Uint8Array(blocks.reduce((size, block) => size + block.length, 0));
    blocks.forEach((block, place) => this.file.set(block, place * BLOCK));
    this.#saves = saves ?? 0;
  }

  /** It fails if the storage is full or wiped, or if another tab has saved since this one read. */
  async save(file) {
    const writing = this.#database.transaction(["blocks", "counts"], "readwrite", { durability: "strict" });
    const [blocks, counts] = ["blocks", "counts"].map((store) => writing.objectStore(store));
    const counting = counts.get("saves");
    counting.onsuccess = () => (counting.result ?? 0) === this.#saves || writing.abort();
    counts.put(this.#saves + 1, "saves");
    for (let start = 0; start < file.length; start += BLOCK) {
      const [now, before] = [file, this.file].map((bytes) => bytes.subarray(start, start + BLOCK));
      if (differ(now, before)) blocks.put(now.slice(), start / BLOCK);
    }
    blocks.delete(IDBKeyRange.lowerBound(Math.ceil(file.length / BLOCK)));
    await new Promise((resolve, reject) => ([writing.oncomplete, writing.onabort] = [resolve, () => reject(writing.error)]));
    [this.file, this.#saves] = [file, this.#saves + 1];
  }
}
