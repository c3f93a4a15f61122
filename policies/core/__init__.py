"""Episodes, chances, and the robot with the protocols of its parts."""
