from lifesaver.cli import main

raise SystemExit(main())
