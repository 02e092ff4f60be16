"""What a user does in the Try workspace."""

from PySide6.QtCore import Qt


def click_token(studio, name, token):
    view = studio.find(name)
    point = view.token_rect(token).center().toPoint()
    studio.qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    studio.settle()


def sample(studio, order=3):
    return studio.find(f"Order {order} sample").coloured


def corrected(studio):
    return studio.find("Corrected text").coloured.text


def use_suggestion(studio, doubt, word):
    click_token(studio, "Corrected text", doubt)
    studio.click_row("Suggestions", studio.column("Suggestions", "Suggestion").index(word))
    studio.click("Use suggestion")


def guess(studio, *words):
    for word in words:
        studio.type("Your guess", word)
        studio.press("Your guess", Qt.Key.Key_Return)
