"""ROS messages, read by their fields, so that ROS itself is never imported."""
