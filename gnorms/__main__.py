from gnorms.cli import main

main()
