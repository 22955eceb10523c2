"""`python -m aficionados`, which is the same as the command `aficionados`."""

from aficionados.cli import main

if __name__ == "__main__":
    main()
