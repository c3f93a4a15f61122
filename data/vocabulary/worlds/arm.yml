goal: sorting all the cubes
endings:
  success: sort all the cubes
  failure: drop a cube on the wrong table
states:
  misplaced: over a cube that lies on the wrong table
phrases:
  sorted: over the middle table with every cube sorted
  empty: over the {table} table with an empty hand and {count} {cubes} to sort
  holding: over the {table} table with a {held} cube in my hand and {count} more {cubes} to sort
  zero: no
  one: cube
  many: cubes
  progress: "{done} of the {all} cubes sorted"
  pick: "I cannot choose the order of the colours: which cube I grab is down to chance"
features:
  holding:
    none: my hand is empty
    red: I am holding a red cube
    blue: I am holding a blue cube
  over:
    left: I am over the left table
    middle: I am over the middle table
    right: I am over the right table
