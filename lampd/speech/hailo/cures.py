"""What to do about a fault of the NPU."""

INSTALL = (
    "With an AI HAT, `sudo apt install dkms hailo-all` (hailo-h10-all for the AI HAT+ 2), "
    "reboot and `make run`."
)
CHECK_DEVICE = "Check the board with `hailortcli fw-control identify`, and reboot if that fails."
FETCH_AGAIN = "Delete it and run `lampd setup speech`."
OTHER_MODE = "Try another LAMPD_HAILO_MODE, or LAMPD_SPEECH=cpu."
