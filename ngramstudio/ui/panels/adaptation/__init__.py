"""Two models merged and compared, and one made smaller."""
