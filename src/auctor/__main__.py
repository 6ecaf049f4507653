from auctor.cli import main

main()
