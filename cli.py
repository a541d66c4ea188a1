"""Run the CLI from a checkout: `uv run cli.py --help`."""

from cooc_graph.cli.app import main

if __name__ == "__main__":
    main()
