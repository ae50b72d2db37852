from srdemo.cli.main import main

main()
