"""Peak memory after each of many deck PDFs, with the garbage collector off: the worst case.

python -m benchmarks.pdf_memory [--pdfs N]
"""

import gc
import resource
import sys
import time

import click

from replay_web.ui.cards.pictures import card_picture
from tutorials.paper.cutouts import deck_pdf
from tutorials.paper.document import PdfContext


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


@click.command(help=__doc__)
@click.option("--pdfs", default=15, help="How many PDFs to make.")
def main(pdfs: int) -> None:
    gc.disable()
    peaks = []
    print("| PDF | peak memory | ratio to the first | CPU time |\n|---|---|---|---|")
    for number in range(1, pdfs + 1):
        start = time.process_time()
        deck_pdf(PdfContext("zh", card_picture))
        seconds = time.process_time() - start
        peaks.append(peak_megabytes())
        print(f"| {number} | {peaks[-1]:.0f} MB | {peaks[-1] / peaks[0]:.2f} | {seconds:.2f} s |")


if __name__ == "__main__":
    main()
