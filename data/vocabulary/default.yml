# The words of any scenario. Over them go the files in worlds/ for its kind of world, and then the
# scenario file's own. All have the keys of a scenario file's words. These files may also have
# `phrases`, which actions/language/worlds.py fills in, and `readings`, for Gymnasium's own numbers.
goal: reaching the goal
endings:
  success: succeed
  failure: fail
place: at {state}
phrases:
  introduction: "The robot has learned a task: {goal}."
  controller: "The robot has a task: {goal}."  # For an agent that may never have learned.
