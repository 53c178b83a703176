const byWords = new Intl.Collator(undefined, { numeric: true }).compare;

function compareCells(a, b) {
  if (a.dataset.value === undefined) return byWords(a.textContent, b.textContent);
  return Math.sign(a.dataset.value - b.dataset.value);
}

document.addEventListener("click", (event) => {
  const heading = event.target.closest("th");
  if (!heading) return;
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");

  const body = heading.closest("table").tBodies[0];
  const cell = (row) => row.cells[heading.cellIndex];
  const blank = (row) => cell(row).textContent === "–";
  body.append(...[...body.rows].sort((a, b) => blank(a) - blank(b) || direction * compareCells(cell(a), cell(b))));
});

// Paper can't be unfolded.
let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll(".findings details:not([open])")];
  for (const details of unfolded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of unfolded) details.open = false;
});

// While compare watches, it names each new edition of this page in a script:
// a page that was opened from disk can load those, and no other file.
const { edition, editionFile } = document.body.dataset;

function editionIs(latest) {
  if (latest !== edition) location.reload();
}

if (edition) {
  setInterval(() => {
    const script = document.createElement("script");
    script.src = `${editionFile}?${Date.now()}`;
    script.onload = script.onerror = () => script.remove();
    document.head.append(script);
  }, 700);
}
