<?xml version="1.0"?>
<DockingDesktop version="2.0">
  <DockingPanel>
    <Split orientation="1" location="0.5">
      <Dockable><Key dockName="EDITOR"/></Dockable>
      <Split orientation="0" location="0.55">
        <Dockable><Key dockName="MACHINE_TRANSLATE"/></Dockable>
        <Dockable><Key dockName="GLOSSARY"/></Dockable>
      </Split>
    </Split>
  </DockingPanel>
  <TabGroups/>
</DockingDesktop>
