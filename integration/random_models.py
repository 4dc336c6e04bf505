"""Seeded models of any size that no part of sogtest was tuned to, for the benchmarks."""

import json
import random

from nets import transition

Edge = tuple[int, str, int]
Step = tuple[str, list[str], list[str]]


def random_edges(states: int, inputs: int, outputs: int = 3) -> list[Edge]:
    choices = random.Random(states)
    edges = []
    for state in range(states):
        for sent in range(inputs):
            target = choices.randrange(states)
            edges.append((state, f"i{sent}/o{choices.randrange(outputs)}", target))
    return edges


def random_machine(states: int, inputs: int = 12) -> str:
    """A Mealy machine in DOT."""
    edges = random_edges(states, inputs)
    return "digraph {\n" + "".join(f's{s} -> s{t} [label="{x}"];\n' for s, x, t in edges) + "}\n"


def random_graphwalker(states: int, inputs: int) -> str:
    """Every tenth edge is a requirement."""
    edges = [
        {"id": f"e{n}", "name": label.split("/")[0], "sourceVertexId": f"n{source}",
         "targetVertexId": f"n{target}", "requirements": [] if n % 10 else [f"R{n}"]}
        for n, (source, label, target) in enumerate(random_edges(states, inputs))
    ]
    vertices = [{"id": f"n{state}", "name": f"v_{state}"} for state in range(states)]
    model = {"name": "Random", "startElementId": "n0", "vertices": vertices, "edges": edges}
    return json.dumps({"models": [model]})


def random_workflow(size: int) -> list[Step]:
    """A safe net from place p0: sequences, choices, loops and forks, nested at random."""
    choices = random.Random(size)
    steps: list[Step] = []
    places = iter(f"p{n}" for n in range(2, 10 * size))

    def add(takes: list[str], gives: list[str]) -> None:
        steps.append((f"t{len(steps)}", takes, gives))

    def block(start: str, end: str, room: int) -> None:
        if room < 4:
            return add([start], [end])
        kind = choices.choice(["sequence", "sequence", "choice", "loop", "fork"])
        share = choices.randint(room // 4, room - room // 4)
        a, b, c, d = (next(places) for _ in range(4))
        halves = {
            "sequence": [(start, a), (a, end)], "choice": [(start, end), (start, end)],
            "loop": [(a, b), (b, a)], "fork": [(a, b), (c, d)],
        }[kind]
        if kind in ("loop", "fork"):
            add([start], [a, c] if kind == "fork" else [a])
            add([b, d] if kind == "fork" else [b], [end])
        block(*halves[0], share)
        block(*halves[1], room - share)

    block("p0", "p1", size)
    return steps


def as_prod(steps: list[Step]) -> str:
    places = dict.fromkeys(place for _, takes, gives in steps for place in takes + gives)
    lines = [f"#place {place}{' mk(<..>)' * (place == 'p0')}\n" for place in places]
    return "".join(lines + [transition(*step) for step in steps])


def as_tina(steps: list[Step]) -> str:
    lines = [f"tr {name} {' '.join(takes)} -> {' '.join(gives)}\n" for name, takes, gives in steps]
    return "pl p0 (1)\n" + "".join(lines)
