"""Nets of any size, as PROD text, for tests and benchmarks."""


def transition(name: str, takes: list[str], gives: list[str]) -> str:
    def arcs(places: list[str]) -> str:
        return "{" + "".join(f"{place}:<..>;" for place in places) + "}"

    return f"#trans {name}\nin {arcs(takes)}\nout {arcs(gives)}\n#endtr\n"


def philosophers(n: int) -> str:
    """The dining philosophers of Klai et al. (TAP 2023)."""
    parts = []
    for i in range(n):
        parts += [f"#place {name}{i} mk(<..>)\n" for name in ("Idle", "Fork")]
        parts += [f"#place {a}{b}{i}\n" for a in ("Wait", "Has") for b in ("Left", "Right")]
        left, right = f"Fork{(i - 1) % n}", f"Fork{i}"
        parts += [
            transition(f"GoEat{i}", [f"Idle{i}"], [f"WaitLeft{i}", f"WaitRight{i}"]),
            transition(f"GoLeft{i}", [left, f"WaitLeft{i}"], [f"HasLeft{i}"]),
            transition(f"GoRight{i}", [right, f"WaitRight{i}"], [f"HasRight{i}"]),
            transition(f"Release{i}", [f"HasLeft{i}", f"HasRight{i}"], [f"Idle{i}", left, right]),
        ]
    return "".join(parts)
