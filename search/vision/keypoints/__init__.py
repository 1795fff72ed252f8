"""Finds one picture inside another: keypoints, an inverted file to shortlist, and checks to be sure.

`detection` and `verification` load OpenCV. The other modules need only NumPy.
"""
