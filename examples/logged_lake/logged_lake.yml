# Run record.py first. robowhy sees only the file that it writes.
title: Last month on the lake
world: {logs: runs.csv}
actions: [left, down, right, up]
goal: reaching the gift
endings: {success: reach the gift, failure: fall into a hole}
place: on square {state}
