from PySide6.QtCore import Qt


def test_a_window_as_large_as_the_screen_is_maximised(studio):
    window = studio.window
    room = window.screen().availableSize()
    window.resize(room)
    window.fit_screen()
    assert window.windowState() & Qt.WindowState.WindowMaximized
    assert window.height() <= room.height()
