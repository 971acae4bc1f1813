"""Rule tables, climates, calendars, icons and examples; installed as gm_weather.resources."""
