from whichone.cli.main import main

main()
