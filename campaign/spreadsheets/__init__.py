"""CSV and XLSX in and out, whatever they list. No Django."""
