from tests.driver import headings


def click_cell(studio, table, text, title):
    """Click under `title` in the row that starts with `text`, and return what stands there."""
    titles = headings(studio.find(table))
    row = studio.column(table, titles[0]).index(text)
    shown = studio.column(table, title)[row]
    studio.click_row(table, row, titles.index(title))
    return shown
