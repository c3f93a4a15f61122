# The same world with its table set aside, where success is to last.
extends: ledge.yml
world: {exact: false}
move_limit: 2
success: {survive: true}
rollouts: {count: 20, seconds: 600}
