"""A webcam's frame to a robot arm's millimetres: webcam_to_arm.py [CAMERA NUMBER, VIDEO OR PHOTO]"""

import sys

import cv2

import mazecv

# Where the arm's tip touches the maze's corners, clockwise from the top-left as the camera sees them.
CORNERS_MM = [(310, 90), (310, -90), (130, -90), (130, 90)]
PEN_RADIUS_MM = 2

source = sys.argv[1] if len(sys.argv) > 1 else "0"
camera = cv2.VideoCapture(int(source) if source.isdigit() else source)
while (frame := camera.read()[1]) is not None:
    try:
        solution = mazecv.solve(frame, world=CORNERS_MM, clearance=PEN_RADIUS_MM)
    except (mazecv.NoMaze, mazecv.Unreadable) as refusal:
        print(f"waiting: {refusal}", file=sys.stderr)
        continue
    for x, y in solution.waypoints:
        print(f"G1 X{x:.1f} Y{y:.1f}")
    sys.exit(solution.message)
sys.exit(f"{source} gave no frame with a maze")
