// Narrows a list to the names that hold what is typed. The pages work without it.

const box = document.querySelector("input[type=search]");
// As `search_key` in console/names.py. Unicode does not take these letters apart.
const WITHOUT_STROKE = { ø: "o", ł: "l", đ: "d", ħ: "h", ı: "i", ß: "ss" };
const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/./gu, (letter) => WITHOUT_STROKE[letter] ?? letter)
    .trim();

if (box) {
  const rows = [...document.querySelectorAll(".searched > *")];
  const names = rows.map((row) => plain((row.querySelector("a") ?? row).textContent));
  box.hidden = false;
  box.oninput = () => {
    const wanted = plain(box.value);
    rows.forEach((row, at) => (row.hidden = !names[at].includes(wanted)));
    document.getElementById("nobody").hidden = rows.some((row) => !row.hidden);
  };
}
