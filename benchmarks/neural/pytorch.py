#!/usr/bin/env python3
"""Times PyTorch in FP32 on the neural-network tasks that a JSON file of ocia_bench holds.

It writes a second file of the same form. Run it on the same machine, which needs a CUDA build of
PyTorch. The project does not install PyTorch, so CI does not run this.
"""

import argparse
import importlib
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Job = Callable[[], object]
SECONDS_A_REPETITION, REPETITIONS = 0.1, 3


def softmax(torch: Any, rows: int, cols: int) -> Job:
    matrix = torch.empty(rows, cols, device="cuda").uniform_(-8, 8)
    return lambda: torch.softmax(matrix, dim=1)


def attention(torch: Any, heads: int, length: int) -> Job:
    q, k, v = (torch.empty(1, heads, length, 64, device="cuda").uniform_(-2, 2) for _ in range(3))
    return lambda: torch.nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)


def training_step(torch: Any, layers: list[Any], batch: int) -> Job:
    model = torch.nn.Sequential(*layers).to("cuda")
    optimizer = torch.optim.Adam(model.parameters(), fused=True, capturable=True)
    pictures = torch.rand(batch, 1, 28, 28, device="cuda")
    labels = torch.arange(batch, device="cuda") % 10

    def step() -> None:
        optimizer.zero_grad()
        loss = torch.nn.functional.cross_entropy(model(pictures), labels)
        loss.backward()
        optimizer.step()

    return step


def dense_layers(nn: Any, inputs: int, hidden: int) -> list[Any]:
    return [nn.Flatten(), nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, 10)]


def mlp_step(torch: Any, batch: int) -> Job:
    return training_step(torch, dense_layers(torch.nn, 28 * 28, 256), batch)


def cnn_step(torch: Any, batch: int) -> Job:
    nn, layers = torch.nn, []
    for channels, outputs in (1, 32), (32, 64):
        layers += [nn.Conv2d(channels, outputs, 3, padding="same"), nn.ReLU(), nn.MaxPool2d(2)]
    return training_step(torch, layers + dense_layers(nn, 7 * 7 * 64, 128), batch)


TASKS: dict[str, Callable[..., Job]] = {
    "softmax": softmax, "attention": attention, "mlp_step": mlp_step, "cnn_step": cnn_step}


def as_graph(torch: Any, job: Job) -> Job:
    """A CUDA graph replays the job's launches without Python."""
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):  # PyTorch asks for a warm-up on another stream
        for _ in range(3):
            job()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        job()
    return lambda: graph.replay()


def mean_ms(torch: Any, job: Job) -> float:
    """Waits for the device after each run, as ocia_bench does."""
    start, count = time.perf_counter(), 0
    while time.perf_counter() - start < SECONDS_A_REPETITION:
        job()
        torch.cuda.synchronize()
        count += 1
    return (time.perf_counter() - start) * 1000 / count


def timed_runs(torch: Any, ours: dict[str, Any]) -> list[dict[str, Any]]:
    task, _, size = ours["run_name"].split("/")
    job = TASKS[task](torch, *map(int, size.split("x")))
    work = {key: ours[key] for key in ("bytes", "flops") if key in ours}
    runs = []
    for peer in "pytorch", "pytorch_graph":
        timed = job if peer == "pytorch" else as_graph(torch, job)
        mean_ms(torch, timed)  # the first runs choose and load the kernels
        name = f"{task}/{peer}/{size}"
        runs += [{"name": name, "run_name": name, "run_type": "iteration", "time_unit": "ms",
                  "real_time": mean_ms(torch, timed), **work} for _ in range(REPETITIONS)]
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours", type=Path, help="written by `ocia bench --output`")
    parser.add_argument("output", type=Path, help="a file that does not exist yet")
    arguments = parser.parse_args()
    if arguments.output.exists():
        parser.error(f"{arguments.output} exists")
    try:
        torch: Any = importlib.import_module("torch")
        results = json.loads(arguments.ours.read_bytes().replace(b": -NaN", b": NaN"))
        context = {**results["context"], "peers": f"PyTorch {torch.__version__}"}
        ours = {run["run_name"]: run for run in results["benchmarks"]
                if run["run_type"] == "iteration" and not run.get("error_occurred")
                and run["run_name"].startswith(tuple(f"{task}/ocia/" for task in TASKS))}
    except (ImportError, OSError) as error:
        parser.error(str(error))
    except (ValueError, KeyError, TypeError):
        parser.error(f"{arguments.ours} is not the JSON of ocia_bench")
    if not ours:
        parser.error(f"{arguments.ours} has none of the tasks {', '.join(TASKS)}")

    torch.backends.cuda.matmul.allow_tf32 = False
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cudnn.benchmark = True
    runs = [run for one in ours.values() for run in timed_runs(torch, one)]
    arguments.output.write_text(json.dumps({"context": context, "benchmarks": runs}, indent=2))


if __name__ == "__main__":
    main()
