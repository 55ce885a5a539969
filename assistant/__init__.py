"""Everything between the table and the rules: hearing, language, session, journal, voice and page."""
