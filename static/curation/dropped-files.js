// Lists what was dropped or chosen as { file, folder }, going into folders.

export function chosenFiles(input) {
  return [...input.files].map((file) => ({ file, folder: parent(file.webkitRelativePath) }));
}

export async function droppedFiles(transfer) {
  // The browser withdraws the items once the drop event has ended, so take them before waiting.
  const dropped = [...transfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const lists = dropped.map(({ entry, file }) => (entry?.isDirectory ? within(entry) : { file, folder: "" }));
  return (await Promise.all(lists)).flat();
}

async function within(entry) {
  const folder = parent(entry.fullPath.slice(1));
  try {
    if (entry.isFile) return [{ file: await new Promise((resolve, reject) => entry.file(resolve, reject)), folder }];
    const reader = entry.createReader();
    const files = [];
    for (;;) {
      const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (!some.length) return files.flat();
      for (const child of some) files.push(await within(child));
    }
  } catch {
    return [{ file: { name: entry.name, size: 0 }, folder, unreadable: true }];
  }
}

function parent(path) {
  return path.split("/").slice(0, -1).join("/");
}
