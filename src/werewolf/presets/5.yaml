# The smallest usual table.
roles: {人狼: 1, 狂人: 1, 占い師: 1, 村人: 2}
