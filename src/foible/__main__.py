from foible.cli.app import main

raise SystemExit(main())
