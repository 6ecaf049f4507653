// Turns what was dropped or chosen into pairs of a relative path and a file.

const isVisible = ([path]) => !/(^|\/)\./.test(path);

export const chosenFiles = (input) =>
  [...input.files].map((file) => [file.webkitRelativePath || file.name, file]).filter(isVisible);

export async function droppedFiles(transfer) {
  // The items must all be taken before the first wait.
  const found = [...transfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const lists = await Promise.all(
    found.map(([entry, file]) => (entry?.isDirectory ? below(entry) : [[file.name, file]])),
  );
  return lists.flat().filter(isVisible);
}

async function below(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise(entry.file.bind(entry))]];
  const reader = entry.createReader();
  const children = [];
  for (let some; (some = await new Promise(reader.readEntries.bind(reader))).length;) children.push(...some);
  return (await Promise.all(children.map(below))).flat();
}
