"""Holds the advice that is given for each fault of the NPU."""

INSTALL = (
    "With an AI HAT, `sudo apt install dkms hailo-all` (hailo-h10-all for the AI HAT+ 2), "
    "reboot and `make run`."
)
CHECK_DEVICE = "Check the board with `hailortcli fw-control identify`, and reboot if that fails."
PERMISSION = (
    "This user needs permission to read and write /dev/hailo* or /dev/h1x-*. Join the group that "
    "`ls -l` shows for it and log in again, or add the udev rule in docs/reference/hailo.md."
)
FETCH_AGAIN = "Delete it and run `lampd setup speech`."
OTHER_MODE = "Try another LAMPD_HAILO_MODE, or LAMPD_SPEECH=cpu."
