"""`python -m rigidcat`."""

from rigidcat.cli import main

if __name__ == "__main__":
    main()
