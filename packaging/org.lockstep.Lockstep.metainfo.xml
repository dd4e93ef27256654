<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.lockstep.Lockstep</id>
  <name>Lockstep</name>
  <summary>Find sellers who buy reviews</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Lockstep reads a marketplace's review log, finds the sellers who buy reviews and the rings of accounts that
      write them, and says why in plain words. It makes no network connection.
    </p>
    <p>
      Analysts weigh the evidence, give verdicts and write reports. Researchers train, watch and compare the models.
    </p>
  </description>
  <launchable type="desktop-id">org.lockstep.Lockstep.desktop</launchable>
  <provides>
    <binary>lockstep</binary>
    <mediatype>application/x-lockstep-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
