"""Runs lexmine on Apache Spark. Every task pipes lines through a lexmine command: see docs/spark.md."""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from pyspark import SparkContext, StorageLevel

KINDS = ["ngram", "subsequence", "subtree"]
# Archives are binary, so a task is sent the name of its shard. `define` exits with 1 both when it fails and when it has
# finished but left some input unread. Only then does --out exist, and its messages follow the definitions.
ON_NAMED_SHARD = """
    IFS= read -r shard && work=$(mktemp -d) || exit
    trap 'rm -rf "$work"' EXIT
    "$@" --out "$work/found" -- "$shard" 2>"$work/messages"
    status=$?
    if [ $status = 0 ]; then cat "$work/found"
    elif [ $status = 1 ] && [ -e "$work/found" ]; then cat "$work/found" "$work/messages"
    else cat "$work/messages" >&2; exit $status
    fi
"""


def pipe(lines, command):
    spark = lines.context
    threads = ["--threads", spark.getConf().get("spark.task.cpus", "1")]
    # The child gets no environment but this. Without checkCode, a child that crashed would pass for one that finished.
    path = spark.environment.get("PATH", os.environ["PATH"])
    return lines.pipe(shlex.join(map(str, command + threads)), env={"PATH": path}, checkCode=True)


def extract(spark, options):
    shards = [shard if "://" in shard else os.path.abspath(shard) for shard in options.shards]
    define = ["sh", "-c", ON_NAMED_SHARD, "sh", *options.lexmine, "define", *options.define, "--format", "jsonl"]
    lines = pipe(spark.parallelize(shards, len(shards)), define).persist(StorageLevel.DISK_ONLY)
    lines.filter(lambda line: line.startswith("{")).saveAsTextFile(f"file://{options.out}")
    unread = lines.filter(lambda line: not line.startswith("{"))
    is_whole = unread.isEmpty()
    if not is_whole:
        unread.saveAsTextFile(f"file://{options.out}/unread")
        print(f"lexmine: some input was not read; see {options.out}/unread", file=sys.stderr)
    if options.glossary is not None:
        merge((options.out / f"part-{number:05}" for number in range(len(shards))), options)
    sys.exit(0 if is_whole else 1)


def merge(parts, options):
    command = [*options.lexmine, "glossary", "--definitions", "-", *options.glossary]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as child:
        try:
            for path in parts:
                with open(path, "rb") as part:
                    shutil.copyfileobj(part, child.stdin)
        except BaseException:
            # It would take the end of its input for the end of the definitions.
            child.terminate()
            raise
    if child.returncode != 0:
        sys.exit(child.returncode)


def count(spark, options):
    parts = options.parts or spark.defaultParallelism
    sentences = spark.textFile(options.masked, parts)
    draft = options.out.with_name(f"{options.out.name}.{os.getpid()}.tmp")
    draft.touch()
    try:
        for kind in KINDS[: KINDS.index(options.until) + 1]:
            counts = pipe(sentences, [*options.lexmine, "count", "shard", "--patterns", draft, "--parts", parts])
            by_part = counts.keyBy(lambda line: int(line[: line.index("\t")])).partitionBy(parts, int).values()
            threshold = [word for pair in zip(["--support", "--growth"], getattr(options, kind)) for word in pair]
            selected = pipe(by_part, [*options.lexmine, "count", "select", *threshold]).collect()
            with open(draft, "a", encoding="utf-8") as patterns:
                patterns.writelines(f"{line}\n" for line in selected)
        draft.replace(options.out)
    finally:
        draft.unlink(missing_ok=True)


def absolute(path):
    return Path(path).absolute()


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__, fromfile_prefix_chars="@")
    parser.add_argument("--lexmine", type=shlex.split, default=["lexmine"], help="the command, on every machine")
    jobs = parser.add_subparsers(required=True)

    job = jobs.add_parser("extract", help="find the definitions in shards, and merge them into a glossary")
    job.add_argument("shards", nargs="+", help="WARC, WET or JSON Lines files; @FILE lists them, one a line")
    job.add_argument("--out", type=absolute, required=True, help="a new folder for the definitions, a file a shard")
    job.add_argument("--define", type=shlex.split, default=[], help='options of lexmine define: --define="--broad"')
    job.add_argument("--glossary", type=shlex.split, help='merge, with these options: --glossary="--out terms.csv"')
    job.set_defaults(run=extract)

    job = jobs.add_parser("count", help="mine the patterns for lexmine count train")
    job.add_argument("masked", help="what lexmine count mask wrote")
    job.add_argument("--out", type=absolute, required=True, help="the file of patterns to write")
    job.add_argument("--parts", type=int, help="how many tasks count, and how many sum (default: Spark's parallelism)")
    job.add_argument("--until", choices=KINDS, default=KINDS[-1], help="the last kind of pattern to mine")
    for kind in KINDS:
        job.add_argument(f"--{kind}", nargs=2, type=float, default=[], metavar=("SUPPORT", "GROWTH"))
    job.set_defaults(run=count)
    return parser.parse_args()


if __name__ == "__main__":
    arguments = parse_arguments()
    with SparkContext(appName="lexmine") as context:
        arguments.run(context, arguments)
