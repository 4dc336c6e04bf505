#pragma once

#include <string_view>

namespace sogtest {

constexpr std::string_view page_style = R"css(
:root { --ink: #1f2328; --ground: #f6f8fa; --line: #d1d9e0; --link: #0969da; }
.good { --ink: #1a7f37; --ground: #dafbe1; }
.bad { --ink: #cf222e; --ground: #ffebe9; }
.doubtful { --ink: #9a6700; --ground: #fff8c5; }
.muted { --ink: #59636e; --ground: #eff2f5; }
* { box-sizing: border-box; }
html { scroll-padding-top: 4.5rem; }
body { margin: 0; color: var(--ink); background: #fff; font: 15px/1.5 system-ui, sans-serif; }
header { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: 0 2rem;
  align-items: baseline; padding: .7rem max(1rem, 50% - 35rem); background: var(--ground);
  border-bottom: 1px solid var(--line); }
h1 { margin: 0 auto 0 0; font-size: 1.15rem; overflow-wrap: anywhere; }
h2 { margin: 1.8rem 0 .7rem; font-size: 1.2rem; }
h3 { margin: 1rem 0 .4rem; font-size: 1rem; }
nav { display: flex; flex-wrap: wrap; gap: 0 1.2rem; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
main { max-width: 72rem; margin: 0 auto; padding: 0 1rem 3rem; }
p, ul { margin: .6rem 0; overflow-wrap: anywhere; }
code, pre { font: .87em/1.5 ui-monospace, monospace; }
pre { margin: .6rem 0; padding: .6rem .8rem; border-radius: 6px; background: var(--ground);
  white-space: pre-wrap; overflow-wrap: anywhere; }
button, input { padding: .25rem .7rem; border: 1px solid var(--line); border-radius: 6px;
  font: inherit; }
button { background: var(--ground); cursor: pointer; }
.badge { padding: .1rem .55rem; border-radius: 1rem; color: var(--ink); background: var(--ground);
  font-size: .85em; font-weight: 600; white-space: nowrap; }
.banner { padding: .6rem 1rem; border-left: 5px solid; border-radius: 6px; color: var(--ink);
  background: var(--ground); font-size: 1.1rem; font-weight: 600; }
.figures { display: flex; flex-wrap: wrap; gap: .7rem; margin: .7rem 0; }
.figures div { flex: 1 1 8rem; padding: .6rem 1rem; border-radius: 8px; color: var(--ink);
  background: var(--ground); }
.figures b { display: block; font-size: 1.6rem; line-height: 1.25; white-space: nowrap; }
table { width: 100%; margin: .5rem 0; border-collapse: collapse; }
th, td { padding: .3rem 1rem .3rem 0; border-bottom: 1px solid var(--line); text-align: left;
  vertical-align: top; }
th, output { color: #59636e; font-size: .87em; }
td code { overflow-wrap: anywhere; }
.searchable input { width: min(24rem, 100%); }
details { margin: .6rem 0; padding: .5rem 1rem; border: 1px solid var(--line); border-radius: 8px;
  overflow-x: auto; }
summary { cursor: pointer; overflow-wrap: anywhere; }
svg.sequence { display: block; max-width: 100%; height: auto; margin: .6rem 0; }
.beside { display: flex; flex-wrap: wrap; gap: 0 2rem; align-items: flex-start; }
.beside div { flex: 1 1 18rem; min-width: 0; }
.zoomable { position: relative; margin: .6rem 0; border: 1px solid var(--line); border-radius: 8px; }
.zoomable p { position: absolute; top: 0; right: 1.4rem; display: flex; gap: .3rem; }
.zoomable div { max-height: 80vh; padding: .5rem; overflow: auto; cursor: grab; user-select: none; }
.zoomable svg { display: block; max-width: 100%; height: auto; margin: auto; }
.zoomable g:has(> title):hover { font-weight: bold; stroke-width: 2.5; }
@media print { header { position: static; } nav, button, input { display: none; } }
)css";

/// Some CI servers forbid scripts in the pages that they show.
constexpr std::string_view page_style_without_script = R"css(
tr[hidden] { display: table-row; }
button, input { display: none; }
)css";

constexpr std::string_view page_script = R"js(
for (const box of document.querySelectorAll('.searchable')) {
  const [input, output, more] = ['input', 'output', 'button'].map(tag => box.querySelector(tag));
  const rows = [...box.querySelector('tbody').rows];
  let texts;
  let limit = Number(box.dataset.rows);
  const matches = (words, i) => {
    texts ??= rows.map(row => row.textContent.toLowerCase());
    return words.every(word => texts[i].includes(word));
  };
  const show = () => {
    const words = input.value.toLowerCase().split(' ').filter(Boolean);
    let found = 0;
    rows.forEach((row, i) => {
      const isFound = words.length === 0 || matches(words, i);
      row.toggleAttribute('hidden', !isFound || ++found > limit);
    });
    output.value = `${Math.min(found, limit)} of ${found} shown`;
    more.hidden = limit >= found;
  };
  input.oninput = show;
  more.onclick = () => { limit *= 8; show(); };
  show();
}

for (const figure of document.querySelectorAll('.zoomable')) {
  const frame = figure.querySelector('div');
  const svg = frame.querySelector('svg');
  const box = () => svg.getBoundingClientRect();
  const centre = () => {
    const { x, y, width, height } = frame.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const zoom = (width, [x, y]) => {
    const before = box();
    Object.assign(svg.style, { width: `${width}px`, maxWidth: 'none' });
    const after = box();
    const scale = after.width / before.width;
    const [toX, toY] = centre();
    frame.scrollBy(after.x + (x - before.x) * scale - toX, after.y + (y - before.y) * scale - toY);
  };
  const fitting = () => Math.min(svg.width.baseVal.value, frame.clientWidth - 20,
                                 (0.8 * innerHeight - 20) * box().width / box().height);
  for (const button of figure.querySelectorAll('button'))
    button.onclick = () => zoom(Number(button.value) * box().width || fitting(), centre());
  frame.onpointermove = event => event.buttons && frame.scrollBy(-event.movementX, -event.movementY);

  // Where the whole is too small to read, start at what is marked.
  const focus = svg.querySelector('.focus')?.getBoundingClientRect();
  const legible = 0.75 * svg.width.baseVal.value;
  if (focus && fitting() < 0.7 * legible)
    zoom(legible, [focus.x + focus.width / 2, focus.y + focus.height / 2]);
  else
    zoom(fitting(), centre());
}

onhashchange = () => {
  const target = document.querySelector(':target');
  for (let box = target; box; box = box.parentElement)
    if (box.matches('details')) box.open = true;
  target?.scrollIntoView();
};
)js";

}  // namespace sogtest
