"""What runs beside a user's environment and agent, in the user's own interpreter.

Nothing of ours is installed there. So this folder imports only itself, learning/td.py and the
standard library, and keeps to the syntax of Python 3.7. The `__init__.py` files on the way to those
must import nothing. NumPy, Gymnasium and torch are the user's, in any version.
"""
