# The largest usual table.
roles: {人狼: 3, 狂人: 1, 占い師: 1, 霊媒師: 1, 狩人: 1, 村人: 8}
