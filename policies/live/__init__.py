"""A robot that moves by itself: its reports, the runs that they make up, and its parts."""
