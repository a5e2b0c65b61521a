"""The GM's dashboard, the week's advance, house rules and corrections."""
