"""Write the results as one HTML page that needs no other file and no network."""

import argparse

from tiebreak import commands, results
from tiebreak.present import report
from tiebreak.support import files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    commands.add_results(parser)
    parser.add_argument(
        "--output",
        type=commands.output_file,
        metavar="FILE",
        help="instead of report.html beside the results",
    )


def main(arguments: argparse.Namespace) -> int:
    source = commands.whole_or_partial_results(arguments)
    loaded = results.load(source)
    output = arguments.output or commands.output_file(str(source.with_name("report.html")))
    commands.keep_inputs(output, source)
    files.replace_text(output, report.render(loaded, source.name))
    print(f"Report: {output}")
    return 0
